package org.slipway.model.cluster;

import java.util.List;

/** A cluster's node names, split once so that a set of nodes prints as a host list in time per range, not per node. */
final class HostNames {
    private final String[] prefixes;
    /** Each name's trailing digits; empty where it has none. */
    private final String[] numbers;
    /** For each node, the end (exclusive) of the stretch of names that count up from it. */
    private final int[] stretchEnds;

    HostNames(List<Node> nodes) {
        int count = nodes.size();
        prefixes = new String[count];
        numbers = new String[count];
        stretchEnds = new int[count];
        for (int i = count - 1; i >= 0; i--) {
            String name = nodes.get(i).name();
            int split = name.length();
            while (split > 0
                    && name.length() - split < 18
                    && name.charAt(split - 1) >= '0'
                    && name.charAt(split - 1) <= '9') {
                split--;
            }
            prefixes[i] = name.substring(0, split);
            numbers[i] = name.substring(split);
            stretchEnds[i] = i + 1 < count && sameFamily(i, i + 1) && countsUp(i) ? stretchEnds[i + 1] : i + 1;
        }
    }

    private boolean sameFamily(int a, int b) {
        return !numbers[a].isEmpty() && !numbers[b].isEmpty() && prefixes[a].equals(prefixes[b]);
    }

    private boolean countsUp(int i) {
        return HostList.padded(Long.parseLong(numbers[i]) + 1, numbers[i].length())
                .equals(numbers[i + 1]);
    }

    String prefix(int node) {
        return prefixes[node];
    }

    String format(NodeSet set) {
        StringBuilder text = new StringBuilder();
        StringBuilder ranges = new StringBuilder();
        int family = -1;
        int members = 0;
        for (int r = 0; r < set.rangeCount(); r++) {
            int from = set.from(r);
            while (from < set.to(r)) {
                int to = Math.min(set.to(r), stretchEnds[from]);
                if (family >= 0 && !sameFamily(family, from)) {
                    appendFamily(text, family, ranges, members);
                    ranges.setLength(0);
                    members = 0;
                }
                family = from;
                ranges.append(members > 0 ? "," : "").append(numbers[from]);
                if (to - from > 1) {
                    ranges.append('-').append(numbers[to - 1]);
                }
                members += to - from;
                from = to;
            }
        }
        if (family >= 0) {
            appendFamily(text, family, ranges, members);
        }
        return text.toString();
    }

    private void appendFamily(StringBuilder text, int family, StringBuilder ranges, int members) {
        text.append(text.isEmpty() ? "" : ",").append(prefixes[family]);
        text.append(members > 1 ? "[" : "").append(ranges).append(members > 1 ? "]" : "");
    }
}
