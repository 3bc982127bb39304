package org.slipway.model.study;

import java.util.List;
import org.slipway.model.scenario.Edit;

/** What a search found: a sentence or two, and edits from the best down. Each was tried in a run to the end. */
public record Answer(String summary, List<Proposal> proposals) {
    /**
     * Some edits and what they do.
     *
     * @param start of the job or the maintenance in question, or {@link Times#NONE} if it never starts
     * @param effects on every other job
     * @param caveat what else it costs, or empty
     */
    public record Proposal(String text, List<Edit> edits, long start, Effects effects, String caveat) {}
}
