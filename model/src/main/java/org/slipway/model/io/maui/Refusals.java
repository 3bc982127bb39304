package org.slipway.model.io.maui;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Report;
import org.slipway.model.scenario.Event;

/** Reads what Torque answers when it refuses a start, as Maui passes it on. */
final class Refusals {
    private Refusals() {}

    static Event read(long at, String job, String message, Evidence evidence) {
        String host = Report.find(message, "REJHOST=([\\w.-]+)").orElse("");
        String listed = Report.find(message, "joblist: ([^)]*)").orElse("");
        List<String> slots = Patterns.all("(\\d+)[\\w.-]*:\\d+", listed)
                .map(slot -> slot.group(1))
                .toList();
        Optional<String> free = Report.find(message, "nps needed/free: \\d+/(\\d{1,6})");
        String holders = slots.stream()
                .distinct()
                .map(id -> ", job " + id + " holds " + Collections.frequency(slots, id))
                .collect(Collectors.joining());
        if (!host.isEmpty()) {
            evidence.mention(host, Math.max(1, slots.size() + Integer.parseInt(free.orElse("0"))));
        }
        String needed = Report.find(message, "nps needed/free: (\\d+)").orElse("more");
        String text = free.map(count -> needed + " processors are needed, " + count + " free" + holders)
                .or(() -> Report.find(message, "rc: (\\d+)")
                        .map(code -> "the resource manager answers with code " + code))
                .orElse("the resource manager gives no reason");
        return new Event(at, Event.Kind.REFUSED, job, host, 0, text);
    }
}
