package org.slipway.model.workload;

/** Whose job it is. Any part may be empty. */
public record Owner(String user, String account, String qos, String group) {
    public static final Owner UNKNOWN = new Owner("", "");

    public Owner(String user, String account, String qos) {
        this(user, account, qos, "");
    }

    public Owner(String user, String account) {
        this(user, account, "");
    }
}
