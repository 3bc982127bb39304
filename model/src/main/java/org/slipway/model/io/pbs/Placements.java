package org.slipway.model.io.pbs;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Resources;

/** Reads where a job or a reservation is, in the three ways that PBS and Torque write it. */
final class Placements {
    static final String SLOTS = "(?:\\d+(?:-\\d+)?,)*+\\d+(?:-\\d+)?";
    private static final Pattern SLOTS_ON_HOST = Pattern.compile("([^/\\s]+)/(" + SLOTS + ")(?:\\*(\\d{1,6}))?");
    private static final Pattern SLOTS_OF_JOB = Pattern.compile("(?<![\\w.-])(" + SLOTS + ")/(\\d+(?:\\[\\d+])?)");

    /** In PBS Pro's list, the job comes before its slot. */
    private static final Pattern JOB_ON_SLOT = Pattern.compile("(?<![\\w./-])(\\d+(?:\\[\\d+])?)\\.[\\w.-]+(/\\d+)?");

    private Placements() {}

    /** A host list would take the brackets of a vnode's name for a range. */
    static String nodeName(String written) {
        return written.replace('[', '_').replace("]", "").replace(",", "");
    }

    /** Reads {@code a/0-3+b/0+b/1} and {@code a/0*16}, as processors by host. */
    static Map<String, Integer> hosts(String list) {
        Map<String, Integer> hosts = new LinkedHashMap<>();
        for (String part : list.isEmpty() ? new String[0] : list.split("\\+", -1)) {
            Matcher slots = SLOTS_ON_HOST.matcher(part);
            if (!slots.matches()) {
                throw new BadInputException(
                        "'" + part + "' is not a host with its slots, such as node/0-3; the file may be cut off");
            }
            // PBS Pro writes *0 for a host whose processors are counted on its vnodes.
            int count = slots.group(3) != null ? Math.max(1, Integer.parseInt(slots.group(3))) : slots(slots.group(2));
            hosts.merge(nodeName(slots.group(1)), count, Integer::sum);
        }
        return hosts;
    }

    /** Reads {@code (a:ncpus=8:mem=4gb)+(a:ncpus=8+b:ngpus=1)}, as what is held of each vnode. */
    static Map<String, Resources> vnodes(String list) {
        if (list.startsWith("(") && !list.endsWith(")")) {
            throw new BadInputException("the list of vnodes ends within a chunk; the file may be cut off");
        }
        Map<String, Resources> held = new LinkedHashMap<>();
        for (String part : StringUtils.split(list, "()+")) {
            held.merge(nodeName(StringUtils.substringBefore(part, ':')), amounts(part), Placements::sum);
        }
        return held;
    }

    private static Resources amounts(String part) {
        return new Resources(
                Patterns.first(":ncpus=([^:]*)", part).map(Attributes::count).orElse(0),
                Patterns.first(":mem=([^:]*)", part).map(Attributes::megabytes).orElse(0L),
                Patterns.first(":ngpus=([^:]*)", part).map(Attributes::count).orElse(0));
    }

    static Resources sum(Resources one, Resources other) {
        return new Resources(one.cores() + other.cores(), one.memoryMb() + other.memoryMb(), one.gpus() + other.gpus());
    }

    /** Reads a node's {@code jobs}, as processors by job; 0 for one that is only named, as in PBS's JSON. */
    static Map<String, Integer> jobs(String list) {
        Map<String, Integer> held = new LinkedHashMap<>();
        SLOTS_OF_JOB.matcher(list).results().forEach(on -> held.merge(on.group(2), slots(on.group(1)), Integer::sum));
        if (held.isEmpty()) {
            JOB_ON_SLOT
                    .matcher(list)
                    .results()
                    .forEach(on -> held.merge(on.group(1), on.group(2) == null ? 0 : 1, Integer::sum));
        }
        return held;
    }

    private static int slots(String ranges) {
        return HostList.expand("[" + ranges + "]").size();
    }
}
