package org.slipway.views.drawing.overview;

import org.jspecify.annotations.Nullable;

/**
 * A few words of a line.
 *
 * @param key the part of a bar that they describe
 * @param help what they mean, or empty
 */
public record Phrase(
        String text, Tone tone, Lead lead, @Nullable Fill key, String help) {
    /** How much they stand out. */
    public enum Tone {
        PLAIN,
        MUTED,
        WARNING
    }

    static Phrase of(String text) {
        return to(text, Lead.To.NOWHERE);
    }

    static Phrase to(String text, Lead lead) {
        return new Phrase(text, Tone.PLAIN, lead, null, "");
    }

    static Phrase muted(String text) {
        return new Phrase(text, Tone.MUTED, Lead.To.NOWHERE, null, "");
    }

    static Phrase warning(String text) {
        return new Phrase(text, Tone.WARNING, Lead.To.NOWHERE, null, "");
    }

    Phrase meaning(String explanation) {
        return new Phrase(text, tone, lead, key, explanation);
    }
}
