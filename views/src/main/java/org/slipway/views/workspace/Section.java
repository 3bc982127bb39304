package org.slipway.views.workspace;

import java.util.List;
import java.util.stream.Stream;

/** A button of the rail. It leads to one or more {@link Page}s. */
public enum Section {
    OVERVIEW("Overview"),
    TIMELINE("Timeline"),
    MACHINE("Machine"),
    JOBS("Jobs"),
    SLIPPAGE("Slippage"),
    WHAT_IF("What-if"),
    LEARN("Learn");

    private final String label;

    Section(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public List<Page> pages() {
        return Stream.of(Page.values()).filter(page -> page.section() == this).toList();
    }

    /** Whether the policy's drawer stands beside its pages. */
    public boolean hasPolicy() {
        return this == TIMELINE || this == WHAT_IF;
    }
}
