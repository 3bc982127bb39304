package org.slipway.app.cli;

import java.util.function.DoubleConsumer;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Verifier;
import org.slipway.model.time.Times;
import picocli.CommandLine.Option;

/** {@code --verify}, for the commands that print what the engine decides. */
final class VerifyOption {
    @Option(
            names = "--verify",
            description =
                    "Also runs a slow, plain twin of the engine, and exits with 1 at the first decision that differs.")
    private boolean wanted;

    /** The exit status, after checking the run up to a time and the plan then; or all of it, for {@link Times#FOREVER}. */
    int check(Scenario scenario, long until, Console console) {
        if (!wanted) {
            return 0;
        }
        Verifier verifier = new Verifier(scenario);
        DoubleConsumer progress = console.progress("verifying");
        while (!verifier.done(until)) {
            verifier.step();
            progress.accept(verifier.progress());
        }
        if (until != Times.FOREVER) {
            verifier.planAt(until);
        }
        console.warn(verifier.difference().orElseGet(verifier::summary));
        return verifier.difference().isPresent() ? 1 : 0;
    }
}
