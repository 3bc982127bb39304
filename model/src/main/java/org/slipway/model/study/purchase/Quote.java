package org.slipway.model.study.purchase;

import java.util.function.IntFunction;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;

/**
 * A type of node that can be bought.
 *
 * @param price of one, in the budget's currency
 * @param adding the edit that adds so many
 */
public record Quote(String name, long price, IntFunction<Edit> adding) {
    public Quote {
        if (price < 1) {
            throw new BadInputException("the price of " + name + " must be at least 1");
        }
    }
}
