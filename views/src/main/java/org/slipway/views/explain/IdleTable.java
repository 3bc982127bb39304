package org.slipway.views.explain;

import java.util.function.Function;
import javafx.scene.control.TableView;
import org.slipway.model.explain.idle.IdleTime;
import org.slipway.model.explain.idle.Idleness;
import org.slipway.model.study.Metric;
import org.slipway.views.theme.Controls;

/** The share of each partition's cores and devices that is idle over the run, by cause. */
final class IdleTable extends TableView<IdleTime.Row> {
    private static final int MOST_ROWS = 8;

    private long seconds = 1;

    IdleTable(Function<IdleTime.Row, String> name) {
        setId("idle-table");
        setAccessibleText("Idle time of each partition");
        setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        setMinHeight(USE_PREF_SIZE);
        Controls.column(this, "Share of the run", 220, name);
        Controls.column(this, "Idle", 70, row -> share(row, row.seconds()));
        for (Idleness why : Idleness.values()) {
            Controls.column(this, why.label(), 30 + 7.0 * why.label().length(), row -> share(row, row.seconds(why)));
        }
    }

    void show(IdleTime idle) {
        seconds = Math.max(1, idle.until() - idle.from());
        getItems().setAll(idle.rows());
        setPrefHeight(30 + 24.0 * Math.min(MOST_ROWS, idle.rows().size()));
    }

    private String share(IdleTime.Row row, long idle) {
        return Metric.CORE_USE.format((double) idle / seconds / Math.max(1, row.capacity()));
    }
}
