package org.slipway.views.workspace;

import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.explain.idle.IdleTime;
import org.slipway.model.explain.why.Vacancy;
import org.slipway.model.explain.why.Why;
import org.slipway.model.report.Reply;
import org.slipway.model.study.Forecast;
import org.slipway.views.drawing.history.Slippage;

/** Which explanations the views ask for, and the answers so far. An answer is empty while it is being worked out. */
public final class Insights {
    private final ObjectProperty<Optional<Forecast>> forecast = new SimpleObjectProperty<>(Optional.empty());
    private final LongProperty horizon = new SimpleLongProperty();
    private final BooleanProperty ofSeries = new SimpleBooleanProperty(true);
    private final IntegerProperty wantedStep = new SimpleIntegerProperty();
    private final DoubleProperty progress = new SimpleDoubleProperty();
    private final ObjectProperty<Optional<Why>> why = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Reply>> reply = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Vacancy.Told>> vacancy = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<List<Finding>>> findings = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Slippage>> slippage = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<IdleTime>> idle = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Step>> step = new SimpleObjectProperty<>(Optional.empty());

    private final ObjectProperty<Optional<Survey>> survey = new SimpleObjectProperty<>(Optional.empty());

    private final ObjectProperty<Optional<Interim>> interim = new SimpleObjectProperty<>(Optional.empty());

    /** The latest metrics to arrive of a scenario that is no longer shown. */
    public ObjectProperty<Optional<Interim>> interim() {
        return interim;
    }

    /** It may lag behind the playhead and the scenario, and says which it is of. */
    public ObjectProperty<Optional<Survey>> survey() {
        return survey;
    }

    /** How far the playhead must be able to go for the runs that a page shows, or 0. */
    public LongProperty horizon() {
        return horizon;
    }

    public ObjectProperty<Optional<Forecast>> forecast() {
        return forecast;
    }

    /** Whether slips come from the series of snapshots, where one is open, and not from a run. */
    public BooleanProperty ofSeries() {
        return ofSeries;
    }

    /** How many of the pass's decisions to show. */
    public IntegerProperty wantedStep() {
        return wantedStep;
    }

    /** Of the run that is being followed for its slips or its idle time, from 0 to 1. */
    public DoubleProperty progress() {
        return progress;
    }

    /** It may lag behind the selection; {@link Workspace#why} does not. */
    public ObjectProperty<Optional<Why>> why() {
        return why;
    }

    /** For the selected task. It may lag behind the selection. */
    public ObjectProperty<Optional<Reply>> reply() {
        return reply;
    }

    /** Of the selected node. It may lag too. */
    public ObjectProperty<Optional<Vacancy.Told>> vacancy() {
        return vacancy;
    }

    public ObjectProperty<Optional<List<Finding>>> findings() {
        return findings;
    }

    public ObjectProperty<Optional<Slippage>> slippage() {
        return slippage;
    }

    public ObjectProperty<Optional<IdleTime>> idle() {
        return idle;
    }

    public ObjectProperty<Optional<Step>> step() {
        return step;
    }

    /** Drops what was found in a run whose jobs have other numbers. */
    void forget() {
        step.set(Optional.empty());
        why.set(Optional.empty());
        reply.set(Optional.empty());
        vacancy.set(Optional.empty());
        findings.set(Optional.empty());
        slippage.set(Optional.empty());
        idle.set(Optional.empty());
        wantedStep.set(0);
    }
}
