package org.slipway.model.format;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.format.json.NativeReader;
import org.slipway.model.format.text.BadInputException;
import org.slipway.model.format.text.Source;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;

/** Tells a series of snapshots from the parts of one, and joins its members. */
final class Series {
    private Series() {}

    /** The locations that are each a whole snapshot, if there are several; a folder of such folders stands for those. */
    static List<String> members(List<String> locations) {
        List<String> candidates = locations.size() == 1 && !whole(locations.get(0))
                ? list(locations.get(0))
                        .filter(Files::isDirectory)
                        .map(Path::toString)
                        .toList()
                : locations;
        List<String> members = candidates.stream().filter(Series::whole).toList();
        return members.size() > 1 && (locations.size() == 1 || members.size() == locations.size())
                ? members
                : List.of();
    }

    private static Stream<Path> list(String location) {
        File[] files = new File(location).listFiles();
        return files == null ? Stream.of() : Stream.of(files).sorted().map(File::toPath);
    }

    /** A Slipway file, or a file or folder with both the nodes and the jobs of a capture. */
    private static boolean whole(String location) {
        List<String> heads = (new File(location).isFile()
                        ? Stream.of(Path.of(location))
                        : list(location).filter(file -> Files.isRegularFile(file) && Files.isReadable(file)))
                .map(file -> new Source(file.toString(), () -> Files.newInputStream(file)).head())
                .toList();
        return heads.stream().anyMatch(NativeReader::recognises)
                || (heads.stream().anyMatch(head -> head.contains("NodeName="))
                        && heads.stream()
                                .anyMatch(head -> head.contains("JobId=") || head.contains("No jobs in the system")));
    }

    /** The latest snapshot, with the others beside it. */
    static Input join(String title, List<String> locations, List<Input> members) {
        Map<Long, String> seen = new HashMap<>();
        Cluster first = members.get(0).snapshot().cluster();
        for (int i = 0; i < members.size(); i++) {
            Snapshot snapshot = members.get(i).snapshot();
            String twin = seen.put(snapshot.now(), locations.get(i));
            if (twin != null) {
                throw new BadInputException(
                        locations.get(i),
                        "it is of the same moment as " + twin + "; the snapshots of a series need different times");
            }
            if (snapshot.cluster().nodes().stream().noneMatch(node -> first.find(node.name()) >= 0)) {
                throw new BadInputException(
                        locations.get(i),
                        "it has no node in common with " + locations.get(0) + "; a series is of one cluster");
            }
        }
        List<Input> all =
                members.stream().flatMap(member -> member.series().stream()).toList();
        Input any = all.get(0);
        return new Input(
                        title,
                        any.scenario(),
                        any.endedJobs(),
                        any.observations(),
                        any.warnings(),
                        any.notModelled(),
                        all.subList(1, all.size()),
                        any.drafts())
                .turnedTo(Times.FOREVER);
    }
}
