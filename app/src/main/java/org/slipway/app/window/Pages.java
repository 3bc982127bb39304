package org.slipway.app.window;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import javafx.scene.layout.Region;
import org.slipway.app.work.Background;
import org.slipway.views.edit.EditActions;
import org.slipway.views.explain.FaultsPane;
import org.slipway.views.explain.FindingsPane;
import org.slipway.views.explain.IdlePane;
import org.slipway.views.explain.Navigator;
import org.slipway.views.explain.SlippagePane;
import org.slipway.views.explain.StepsPane;
import org.slipway.views.inspector.AgreementTable;
import org.slipway.views.inspector.InputNotes;
import org.slipway.views.lesson.PuzzlePage;
import org.slipway.views.lesson.RacePage;
import org.slipway.views.machine.MachineModel;
import org.slipway.views.machine.MachinePane;
import org.slipway.views.overview.OverviewModel;
import org.slipway.views.overview.OverviewPane;
import org.slipway.views.queue.QueueModel;
import org.slipway.views.queue.QueueTable;
import org.slipway.views.study.AdvisePage;
import org.slipway.views.study.ComparePage;
import org.slipway.views.study.ForecastPane;
import org.slipway.views.study.MaintenancePage;
import org.slipway.views.study.PurchasePage;
import org.slipway.views.study.ReplayPage;
import org.slipway.views.study.SweepPage;
import org.slipway.views.study.TunePage;
import org.slipway.views.theme.Controls;
import org.slipway.views.workspace.Errand;
import org.slipway.views.workspace.Page;
import org.slipway.views.workspace.Workspace;

/** Makes each page when it is first shown, which keeps the start short. */
final class Pages {
    /** Those of the studies, of the sampled forecast, and of the second run of a race. */
    record Workers(Background studies, Background sampling, Background replays) {}

    private final Map<Page, Region> built = new EnumMap<>(Page.class);
    private final Workspace workspace;
    private final Supplier<Gallery> gallery;
    private final EditActions edits;
    private final Navigator navigator;
    private final Workers workers;
    private final Runnable frameSelection;
    private final QueueModel jobs;

    Pages(
            Workspace workspace,
            Supplier<Gallery> gallery,
            EditActions edits,
            Navigator navigator,
            Workers workers,
            Runnable frameSelection) {
        this.workspace = workspace;
        this.gallery = gallery;
        this.edits = edits;
        this.navigator = navigator;
        this.workers = workers;
        this.frameSelection = frameSelection;
        jobs = new QueueModel(workspace, Errand.of(workspace));
    }

    QueueModel jobs() {
        return jobs;
    }

    /** Any but the timeline, which is made of others. */
    Region of(Page page) {
        Region region = built.get(page);
        if (region == null) {
            region = build(page);
            built.put(page, region);
        }
        return region;
    }

    private Region build(Page page) {
        return switch (page) {
            case OVERVIEW -> new OverviewPane(workspace, new OverviewModel(workspace, Errand.of(workspace)));
            case NOTES -> Controls.scrolling(new InputNotes(workspace));
            case IDLE -> new IdlePane(workspace);
            case FINDINGS -> Controls.scrolling(new FindingsPane(workspace));
            case AGREEMENT -> new AgreementTable(workspace);
            case STEPS -> new StepsPane(workspace);
            case FORECAST -> new ForecastPane(workspace, workers.sampling());
            case FAULTS -> Controls.scrolling(new FaultsPane(workspace));
            case MACHINE -> new MachinePane(workspace, new MachineModel(workspace), edits);
            case JOBS -> new QueueTable(workspace, jobs, edits, frameSelection);
            case SLIPPAGE -> new SlippagePane(workspace, navigator);
            case COMPARE -> new ComparePage(workspace, workers.studies());
            case ADVISE -> new AdvisePage(workspace, workers.studies());
            case SWEEP -> new SweepPage(workspace, workers.studies());
            case TUNE -> new TunePage(workspace, workers.studies());
            case MAINTENANCE -> new MaintenancePage(workspace, workers.studies());
            case PURCHASES -> new PurchasePage(workspace, workers.studies());
            case REPLAY -> new ReplayPage(workspace, workers.studies());
            case GALLERY -> Controls.scrolling(gallery.get());
            case PUZZLE -> new PuzzlePage(workspace, workers.studies());
            case RACE -> new RacePage(workspace, workers.studies(), workers.replays());
            case TIMELINE -> throw new IllegalArgumentException("the timeline is made of other pages");
        };
    }
}
