package org.slipway.model.api;

/** Input or an edit that cannot be used. The message is fit to show to a person. */
public final class SlipwayException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SlipwayException(RuntimeException cause) {
        super(cause.getMessage(), cause);
    }
}
