package org.slipway.views.workspace;

import java.util.Locale;

/** One view, with all the room. The later ones of the timeline's section stand under its chart. */
public enum Page {
    OVERVIEW(Section.OVERVIEW, "Now"),
    IDLE(Section.OVERVIEW, "Idle time"),
    FINDINGS(Section.OVERVIEW, "Findings"),
    AGREEMENT(Section.OVERVIEW, "Agreement"),
    NOTES(Section.OVERVIEW, "Notes"),
    TIMELINE(Section.TIMELINE, "Timeline"),
    STEPS(Section.TIMELINE, "Steps"),
    FORECAST(Section.TIMELINE, "Uncertainty"),
    FAULTS(Section.TIMELINE, "Faults"),
    MACHINE(Section.MACHINE, "Machine"),
    JOBS(Section.JOBS, "Jobs"),
    SLIPPAGE(Section.SLIPPAGE, "Slippage"),
    COMPARE(Section.WHAT_IF, "Compare"),
    ADVISE(Section.WHAT_IF, "Advise"),
    SWEEP(Section.WHAT_IF, "Sweep"),
    TUNE(Section.WHAT_IF, "Tune"),
    REPLAY(Section.WHAT_IF, "Replay"),
    MAINTENANCE(Section.WHAT_IF, "Maintenance"),
    PURCHASES(Section.WHAT_IF, "Purchases"),
    GALLERY(Section.LEARN, "Lessons and samples"),
    PUZZLE(Section.LEARN, "Be the scheduler"),
    RACE(Section.LEARN, "Side by side");

    private final Section section;
    private final String label;

    Page(Section section, String label) {
        this.section = section;
        this.label = label;
    }

    public Section section() {
        return section;
    }

    public String label() {
        return label;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean followsPlayhead() {
        return switch (this) {
            case AGREEMENT, NOTES, COMPARE, SWEEP, TUNE, REPLAY, MAINTENANCE, PURCHASES, GALLERY, PUZZLE -> false;
            default -> true;
        };
    }
}
