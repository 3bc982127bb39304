package org.slipway.model.workload;

/** Whose job it is. Either part may be empty. */
public record Owner(String user, String account) {
    public static final Owner UNKNOWN = new Owner("", "");
}
