package org.slipway.model.study;

import org.slipway.model.scenario.Scenario;

/** A question that is answered by trying edits. */
public interface Question {
    Answer answer(Scenario scenario, Trials trials);
}
