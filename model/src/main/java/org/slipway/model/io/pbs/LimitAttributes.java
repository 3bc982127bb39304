package org.slipway.model.io.pbs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.schedulers.pbspro.RunLimits;

/** Turns the attributes that limit running jobs, in their old and their present forms, into entries of {@link RunLimits}. */
final class LimitAttributes {
    private static final Map<String, String> OLD_HOLDERS = Map.of(
            "max_running",
            "o:PBS_ALL",
            "resources_available",
            "o:PBS_ALL",
            "max_user_run",
            "u:PBS_GENERIC",
            "max_user_res",
            "u:PBS_GENERIC",
            "max_group_run",
            "g:PBS_GENERIC",
            "max_group_res",
            "g:PBS_GENERIC");

    private LimitAttributes() {}

    static boolean isLimit(String attribute) {
        String stem = StringUtils.substringBefore(attribute, '.');
        return OLD_HOLDERS.containsKey(stem) || stem.equals("max_run") || stem.equals("max_run_res");
    }

    /** One for each entry in the value, which is empty where that is not modelled. The queue is empty for the server. */
    static List<Optional<RunLimits.Entry>> entries(String queue, String attribute, String value) {
        String resource = StringUtils.substringAfter(attribute, '.');
        String holder = OLD_HOLDERS.get(StringUtils.substringBefore(attribute, '.'));
        String prefix = (queue.isEmpty() ? "" : queue + ":")
                + (resource.isEmpty() ? "max_run=" : "max_run_res." + resource + "=");
        String listed = holder == null ? value : "[" + holder + "=" + value + "]";
        return Stream.of(StringUtils.split(listed.replaceAll("[\\s\"]", ""), ','))
                .map(one -> RunLimits.entry(prefix + one))
                .toList();
    }
}
