package org.slipway.app.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.FirstHours;
import org.slipway.model.study.Metrics;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Site;
import org.slipway.views.workspace.Interim;

class OvertakenTest {
    @Test
    void aRunThatWasLeftStillGivesItsOwnFirstHours() throws InterruptedException {
        Input input = Inputs.open("sample:backfill");
        Scenario held = input.scenario().with(new JobEdit.Hold("104", true));
        Calculation left = new Calculation(held, new Site(input.snapshot()), new RunCache());
        assertThat(left.metrics()).isNull();
        long until = input.snapshot().now() + Times.HOUR;
        BlockingQueue<Interim> found = new LinkedBlockingQueue<>();
        try (Overtaken overtaken = new Overtaken(found::add)) {
            Metrics baseline = FirstHours.of(new RunCache().of(input.scenario()).runUntil(Times.FOREVER), until);
            overtaken.finish(left, baseline);
            assertThat(found.poll(1, TimeUnit.MINUTES))
                    .isEqualTo(new Interim(
                            held, FirstHours.of(new RunCache().of(held).runUntil(Times.FOREVER), until), baseline));
        }
    }
}
