package org.slipway.model.io.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.text.Report;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Accounting.Association;
import org.slipway.model.schedulers.pbspro.FairShareSettings;

/** Reads the fair share tree as {@code pbsfs} prints it. A group has a number, by which its members name it. */
final class ShareListing {
    private static final Pattern ROW = Pattern.compile(
            "(?m)^\\h*(\\S+?)\\h*:\\h*Grp:\\h*(-?\\d+)\\h+cgrp:\\h*(-?\\d+)\\h+Shares:\\h*(-?\\d+)\\h+Usage:\\h*(\\d+)\\h+Perc:\\h*[\\d.]+%");
    private static final Pattern ROW_SIGNS = Pattern.compile("(?m)^.*\\b(?:Grp|cgrp):.*$");

    private record Row(String name, @Nullable Row group, long number, long shares, double usage) {}

    private final List<Row> rows = new ArrayList<>();

    static boolean recognises(String head) {
        return ROW.matcher(head).find();
    }

    void search(Report report) {
        if (!recognises(report.text())) {
            return;
        }

        rows.clear();
        report.forEach(ROW_SIGNS, line -> {
            Matcher row = ROW.matcher(line.group());
            if (!row.find()) {
                throw new BadInputException("this line of pbsfs is cut off or damaged");
            }
            Row group = group(Long.parseLong(row.group(2)));
            if (group == null && !rows.isEmpty()) {
                throw new BadInputException("no line before this one is of the group numbered " + row.group(2));
            }
            Row read = new Row(
                    rows.isEmpty() ? "root" : row.group(1),
                    group,
                    Long.parseLong(row.group(3)),
                    Math.max(0, Long.parseLong(row.group(4))),
                    Double.parseDouble(row.group(5)));
            rows.add(read);
        });
    }

    /** The listing goes depth first. The numbers need not differ, so it is the highest one with it on the way to the last row. */
    private @Nullable Row group(long number) {
        Row found = null;
        for (Row row = rows.isEmpty() ? null : rows.get(rows.size() - 1); row != null; row = row.group()) {
            found = row.number() == number ? row : found;
        }
        return found;
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    /** Each group is an account. So is each entity, unless they are users. */
    Accounting accounting(FairShareSettings.Entity entity) {
        Set<String> groups = rows.stream()
                .map(Row::group)
                .filter(Objects::nonNull)
                .map(Row::name)
                .collect(Collectors.toSet());
        List<Association> all = new ArrayList<>();
        for (Row row : rows) {
            String above = row.group() == null ? "" : row.group().name();
            boolean user = entity == FairShareSettings.Entity.EUSER
                    && !above.isEmpty()
                    && !groups.contains(row.name())
                    && !row.name().equals(FairShareSettings.UNKNOWN_GROUP);
            all.add(
                    user
                            ? new Association(above, row.name(), "", row.shares(), row.usage(), 0, List.of())
                            : new Association(row.name(), "", above, row.shares(), row.usage(), 0, List.of()));
        }
        return new Accounting(all, List.of());
    }
}
