package org.slipway.model.io.slurm.records;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slipway.model.io.text.Names;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Where a job is in its life, with the states that Slurm has for that, by their codes. */
public enum JobPhase {
    WAITING(
            "PD=PENDING RQ=REQUEUED RH=REQUEUE_HOLD RF=REQUEUE_FED SE=SPECIAL_EXIT RD=RESV_DEL_HOLD EXPEDITING=EXPEDITING"),
    RUNNING("R=RUNNING CF=CONFIGURING RS=RESIZING SI=SIGNALING ST=STOPPED S=SUSPENDED"),
    OVER("""
            CD=COMPLETED CG=COMPLETING CA=CANCELLED F=FAILED TO=TIMEOUT NF=NODE_FAIL PR=PREEMPTED BF=BOOT_FAIL
            DL=DEADLINE OOM=OUT_OF_MEMORY RV=REVOKED SO=STAGE_OUT""");

    @SuppressWarnings("ImmutableEnumChecker") // The map is unmodifiable.
    private final Map<String, String> states;

    @SuppressWarnings("ImmutableEnumChecker") // So is the set.
    private final Set<String> names;

    JobPhase(String states) {
        this.states = Names.pairs(states);
        names = Set.copyOf(this.states.values());
    }

    /** In a state that is not known, a job waits if it has no nodes, and else runs unless it has had all its time. */
    public static JobPhase of(Fields job) {
        String state = job.text("JobState");
        for (JobPhase phase : values()) {
            if (phase.names.contains(state)) {
                return phase;
            }
        }
        if (job.text("NodeList").isEmpty()) {
            return WAITING;
        }
        long start = job.time("StartTime");
        long end = job.time("EndTime");
        boolean timed =
                start != Times.NONE && end != Times.NONE && job.text("RunTime").matches("(\\d+-)?[\\d:]+");
        return timed && start + job.read("RunTime", text -> Durations.parse(text, 1)) >= end ? OVER : RUNNING;
    }

    public static List<String> states() {
        return Stream.of(values())
                .flatMap(phase -> phase.states.values().stream())
                .toList();
    }

    /** A later release may have states of its own, but each is a word in capitals. */
    public static String checked(String state) {
        if (state.isEmpty() || !state.chars().allMatch(c -> c == '_' || (c >= 'A' && c <= 'Z'))) {
            throw new BadInputException("'" + state + "' is not a state of a Slurm job");
        }
        return state;
    }

    /** The state that a code, or a name that a table has cut short, stands for; anything else stays as it is. */
    public static String spelledOut(String cell) {
        return Stream.of(values())
                .flatMap(phase -> phase.states.entrySet().stream())
                .filter(state -> state.getKey().equals(cell)
                        || (cell.length() > 5 && state.getValue().startsWith(cell)))
                .map(Map.Entry::getValue)
                .min(Comparator.naturalOrder())
                .orElse(cell);
    }
}
