package org.slipway.model.study.replay;

import java.util.List;
import org.slipway.model.scenario.Edit;

/** Something that a history shows of its site, as the edits that put it into the replay. */
public record Inference(String what, List<Edit> edits) {}
