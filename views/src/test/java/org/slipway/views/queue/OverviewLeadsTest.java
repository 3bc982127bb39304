package org.slipway.views.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.explain.overview.Overview;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Input;
import org.slipway.views.Benches;
import org.slipway.views.drawing.overview.Briefing;
import org.slipway.views.drawing.overview.Lead;
import org.slipway.views.drawing.overview.Phrase;
import org.slipway.views.workspace.Errand;
import org.slipway.views.workspace.Workspace;

/** A count of the overview is that of the table which it leads to. */
class OverviewLeadsTest {
    private static final Pattern COUNT = Pattern.compile("([\\d,]+)(?: running| waiting.*)?|.* \\(([\\d,]+)\\)");

    @ParameterizedTest
    @ValueSource(strings = {"backfill", "gpus", "campus"})
    void everyFigureLeadsToItsJobs(String sample) {
        Workspace workspace = Benches.open(sample);
        Input input = workspace.input().get();
        Overview overview =
                Overview.of(input, workspace.moment().run(), workspace.moment().plan());
        Briefing briefing = Briefing.of(
                input, overview, new Briefing.Extras(Optional.empty(), Optional.empty(), Optional.empty()), 4);
        List<Phrase> phrases = new ArrayList<>();
        for (Briefing.Tile tile : briefing.tiles()) {
            phrases.add(tile.figure());
            tile.lines().forEach(line -> phrases.addAll(line.phrases()));
        }
        for (Briefing.Card card : briefing.partitions()) {
            phrases.addAll(card.summary().phrases());
            card.gauges().forEach(gauge -> phrases.add(gauge.amounts()));
            card.facts().forEach(fact -> phrases.addAll(fact.line().phrases()));
        }
        QueueModel model = new QueueModel(workspace, new Errand(workspace, Runnable::run, Runnable::run));
        model.shown().set(true);
        int counted = 0;
        for (Phrase phrase : phrases) {
            if (phrase.lead() instanceof Lead.Jobs jobs) {
                workspace.navigation().listJobs(jobs.words());
                assertThat(model.listing().jobs()).as(jobs.words()).isNotEmpty();
                Matcher count = COUNT.matcher(phrase.text());
                if (count.matches()) {
                    assertThat(Phrases.count(model.listing().jobs().size()))
                            .as(jobs.words())
                            .isEqualTo(count.group(count.group(1) == null ? 2 : 1));
                    counted++;
                }
            }
        }
        assertThat(counted).isGreaterThan(8);
    }
}
