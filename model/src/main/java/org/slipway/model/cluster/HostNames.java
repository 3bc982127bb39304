package org.slipway.model.cluster;

import java.util.List;
import org.apache.commons.lang3.CharUtils;

/** A cluster's node names, split once so that a set of nodes prints as a host list in time per range, not per node. */
final class HostNames {
    private final List<Node> nodes;

    /** Each name without its trailing digits. Neighbours share the string. */
    private final String[] prefixes;

    /** For each node, the end (exclusive) of the stretch of names that count up from it. */
    private final int[] stretchEnds;

    HostNames(List<Node> nodes) {
        this.nodes = nodes;
        int count = nodes.size();
        prefixes = new String[count];
        stretchEnds = new int[count];
        String prefix = "";
        for (int i = count - 1; i >= 0; i--) {
            String name = name(i);
            int split = numberStart(name);
            prefix = prefix.length() == split && name.startsWith(prefix) ? prefix : name.substring(0, split);
            prefixes[i] = prefix;
            stretchEnds[i] = i + 1 < count && sameFamily(i, i + 1) && countsUp(i) ? stretchEnds[i + 1] : i + 1;
        }
    }

    private static int numberStart(String name) {
        int split = name.length();
        while (split > 0 && name.length() - split < 18 && CharUtils.isAsciiNumeric(name.charAt(split - 1))) {
            split--;
        }
        return split;
    }

    private String name(int node) {
        return nodes.get(node).name();
    }

    /** Its trailing digits; empty where it has none. */
    private String number(int node) {
        return name(node).substring(prefixes[node].length());
    }

    private boolean numbered(int node) {
        return name(node).length() > prefixes[node].length();
    }

    private boolean sameFamily(int a, int b) {
        return numbered(a) && numbered(b) && prefixes[a].equals(prefixes[b]);
    }

    /** Among numbers of one width, as nearly all are, the values tell. */
    private boolean countsUp(int i) {
        long next = value(i) + 1;
        return next == value(i + 1)
                && (name(i).length() == name(i + 1).length()
                        || HostList.padded(next, number(i).length()).equals(number(i + 1)));
    }

    private long value(int node) {
        return Long.parseLong(name(node), prefixes[node].length(), name(node).length(), 10);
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
                ranges.append(members > 0 ? "," : "").append(number(from));
                if (to - from > 1) {
                    ranges.append('-').append(number(to - 1));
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
