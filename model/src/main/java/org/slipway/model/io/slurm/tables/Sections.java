package org.slipway.model.io.slurm.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.slipway.model.io.table.Table;
import org.slipway.model.io.text.Source;

/** Cuts a paste that holds several commands' output into one source for each table, JSON document or other listing. */
public final class Sections {
    private static final int LONGEST = 2 << 20;
    private static final Pattern PROMPT = Pattern.compile(
            "[^=|]{0,100}?(?:^|[$#%] +|[\\w\\]]> )(?:sudo )?(?:squeue|sinfo|sacct|sacctmgr|sshare|sprio|scontrol|sdiag|date|cat)(?: .*)?");
    /** After it comes the output of some other command, which is no part of a table. */
    private static final Pattern OTHER_PROMPT =
            Pattern.compile("(?:\\d+ )?(?:\\[[^]|]+]|[\\w.@-]+:\\S*|\\(\\S+\\))?[$#]>? +[a-z./].*");

    private static final Pattern LISTING = Pattern.compile(
            "(?:JobId|NodeName|PartitionName|ReservationName)=.*|Configuration data as of .*|\\d{4}-\\d\\d-\\d\\dT[\\d:+-]{8,14}");

    /** The name of text that comes from no file. */
    public static final String PASTED = "pasted text";

    /** A bracket that is left open. */
    private static final Pattern BROKEN = Pattern.compile(".*[(\\[][^)\\]]*");

    private static final List<String> TELLING_COLUMNS =
            List.of("jobid", "nodelist", "hostnames", "rawshares", "preemptmode", "timestart");

    private Sections() {}

    public static List<Source> of(Source source) {
        String text = source.head(LONGEST);
        List<String> lines = text.length() < LONGEST - 4096 && text.indexOf('\0') < 0
                ? text.lines().map(Table::unquoted).toList()
                : List.of();
        List<Integer> cuts = new ArrayList<>(List.of(0));
        boolean inTable = false;
        boolean needed = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            boolean prompt = isPrompt(line);
            boolean header = !prompt && namesAColumn(line) && !line.matches(".*\": .*") && SlurmTable.isHeader(line);
            boolean listing = inTable && LISTING.matcher(line).matches();
            if (prompt) {
                cuts.addAll(List.of(i, i + 1));
            } else if (header || listing) {
                cuts.add(header && i > 0 && lines.get(i - 1).startsWith("CLUSTER: ") ? i - 1 : i);
            }
            inTable = header || (inTable && !prompt && !listing);
            needed |= header || (prompt && line.matches(".*(squeue|sinfo|sacct |json|cat ).*"));
        }
        if (!needed) {
            return List.of(source);
        }
        cuts.add(lines.size());
        List<Source> parts = new ArrayList<>();
        for (int i = 1; i < cuts.size(); i++) {
            int from = cuts.get(i - 1);
            if (from < cuts.get(i) && !isPrompt(lines.get(from).strip())) {
                byte[] part =
                        String.join("\n", lines.subList(from, cuts.get(i))).getBytes(UTF_8);
                parts.add(new Source(source.name(), () -> new ByteArrayInputStream(part), from));
            }
        }
        return parts;
    }

    /** What is pasted seldom has its last line break. A long listing is held against its first record instead. */
    public static boolean endsInALine(Source source) {
        String text = source.head(LONGEST);
        String last = text.substring(text.lastIndexOf('\n') + 1).strip();
        return text.length() < LONGEST - 4096
                && !last.isEmpty()
                && !isPrompt(last)
                && !last.matches("[\\dT:+-]{19,25}")
                && (!source.name().equals(PASTED) || BROKEN.matcher(last).matches());
    }

    private static boolean isPrompt(String line) {
        // The patterns are slow, and nearly every line has neither a prompt's sign nor a command's first letter.
        boolean possible = Table.hasPromptSign(line)
                || line.indexOf('>') >= 0
                || (!line.isEmpty() && "scd".indexOf(line.charAt(0)) >= 0);
        return possible
                && (PROMPT.matcher(line).matches()
                        || (!line.startsWith("#") && OTHER_PROMPT.matcher(line).matches()));
    }

    private static boolean namesAColumn(String line) {
        String lower = line.toLowerCase(Locale.ROOT);
        for (String column : TELLING_COLUMNS) {
            if (lower.contains(column)) {
                return true;
            }
        }
        return false;
    }
}
