package org.slipway.app.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slipway.model.sim.RunCache;

class BackgroundTest {
    @Test
    void workThatComesAfterTheWindowHasClosedIsDropped() {
        List<String> heard = new ArrayList<>();
        Background background = new Background(new RunCache(), Runnable::run, heard::add);
        background.close();
        background.start("Opening", progress -> "opened", heard::add);
        assertThat(heard).isEmpty();
    }
}
