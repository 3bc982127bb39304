package org.slipway.model.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.json.NativeReader;
import org.slipway.model.io.slurm.tables.SlurmHistory;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;

/** Tells a series of snapshots from the parts of one, and joins its members. */
final class Series {
    private Series() {}

    /** The bundles that are each a whole snapshot, if there are several; a folder of such folders stands for those. */
    static List<Bundle> members(List<Bundle> bundles) {
        if (bundles.size() == 1 && bundles.get(0).folders().isEmpty()) {
            return List.of();
        }
        List<Bundle> members = new ArrayList<>();
        for (Bundle bundle : bundles) {
            List<Bundle> own = whole(bundle)
                    ? List.of(bundle)
                    : bundle.folders().stream().filter(Series::whole).toList();
            if (own.isEmpty() && !bundle.parts().stream().allMatch(Series::goesWithAny)) {
                return List.of();
            }
            members.addAll(own);
        }
        return members.size() > 1 ? members : List.of();
    }

    /** The histories and logs that are given with the members, or lie beside them. */
    static List<Bundle> companions(List<Bundle> bundles, List<Bundle> members) {
        return bundles.stream()
                .filter(bundle -> !members.contains(bundle))
                .map(bundle -> new Bundle(
                        bundle.name(),
                        bundle.parts().stream().filter(Series::goesWithAny).toList(),
                        List.of()))
                .filter(bundle -> !bundle.parts().isEmpty())
                .toList();
    }

    /** Whether a file tells of a stretch of time, and not of one moment. */
    private static boolean goesWithAny(Bundle.Part part) {
        String head = part.source().head();
        return Dialects.kindOf(head)
                        .filter(kind -> kind == FileKind.LOG || kind == FileKind.ACCOUNTING)
                        .isPresent()
                || SlurmHistory.recognises(head);
    }

    /** A Slipway file, or a file or folder with both the nodes and the jobs of a capture. */
    private static boolean whole(Bundle bundle) {
        List<String> heads =
                bundle.parts().stream().map(part -> part.source().head()).toList();
        Predicate<String> any =
                signs -> heads.stream().anyMatch(Pattern.compile(signs).asPredicate());
        return heads.stream().anyMatch(NativeReader::recognises)
                || (any.test("NodeName=|\"real_memory\"") && any.test("JobId=|No jobs in the system|\"job_state\""))
                || (heads.size() > 2 && any.test("\\s(np|pcpus) = ") && any.test("Job I[dD]"));
    }

    /** The latest snapshot, with the others beside it. */
    static Input join(String title, List<String> locations, List<Input> members) {
        Map<Long, String> seen = new HashMap<>();
        Cluster first = members.get(0).snapshot().cluster();
        for (int i = 0; i < members.size(); i++) {
            Snapshot snapshot = members.get(i).snapshot();
            String location = locations.get(i);
            String twin = seen.put(snapshot.now(), location);
            if (twin != null) {
                throw new BadInputException(
                        location,
                        "it is of the same moment as " + twin + "; the snapshots of a series need different times");
            }
            if (snapshot.cluster().nodes().stream().noneMatch(node -> first.find(node.name()) >= 0)) {
                throw new BadInputException(
                        location, "it has no node in common with " + locations.get(0) + "; a series is of one cluster");
            }
        }
        List<Input> all =
                members.stream().flatMap(member -> member.series().stream()).toList();
        List<Input> others = all.subList(1, all.size());
        return all.get(0).withTitle(title).withOthers(others).turnedTo(Times.FOREVER);
    }
}
