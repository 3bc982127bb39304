package org.slipway.model.io.maui;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.io.text.Report;

/**
 * One statement of {@code maui.cfg} or {@code moab.cfg}: {@code NAME[index] value}, or attributes in place of the value.
 *
 * @param offset where it begins in its file
 */
record Parameter(Report report, int offset, String name, String index, String value, Map<String, String> attributes) {
    private static final Pattern TOKEN = Pattern.compile("#[^\\n]*|(?:'[^']*'|\"[^\"]*\"|[^\\s#])++");
    private static final Pattern NAME = Pattern.compile("([A-Za-z][A-Za-z0-9]+)(?:\\[([^]]*)])?");

    /** A statement ends at a word that could begin one: at the start of a line or, where line breaks were lost, in capitals. */
    static List<Parameter> read(Report report) {
        List<MatchResult> tokens = TOKEN.matcher(report.text())
                .results()
                .filter(token ->
                        !token.group().startsWith("#") && !token.group().equals("\\"))
                .toList();
        List<Parameter> parameters = new ArrayList<>();
        for (int i = 0; i < tokens.size(); ) {
            int end = Math.min(tokens.size(), i + 2);
            while (end < tokens.size() && !begins(tokens.get(end), report.text())) {
                end++;
            }
            Matcher name = NAME.matcher(tokens.get(i).group());
            if (name.matches() && begins(tokens.get(i), report.text())) {
                parameters.add(of(report, tokens.get(i).start(), name, tokens.subList(i + 1, end)));
                i = end;
            } else {
                i++;
            }
        }
        return parameters;
    }

    private static boolean begins(MatchResult token, String text) {
        boolean first = text.substring(text.lastIndexOf('\n', token.start()) + 1, token.start())
                .isBlank();
        return NAME.matcher(token.group()).matches() && (first || token.group().matches("[A-Z][A-Z0-9]{4,}(\\[.*)?"));
    }

    private static Parameter of(Report report, int offset, Matcher name, List<MatchResult> words) {
        Map<String, String> attributes = new LinkedHashMap<>();
        words.stream()
                .map(word -> word.group().split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> attributes.put(pair[0].toUpperCase(Locale.ROOT), pair[1].replaceAll("['\"]", "")));
        String index = Objects.requireNonNullElse(name.group(2), "");
        String value = words.isEmpty() ? "" : words.get(0).group();
        return new Parameter(report, offset, name.group(1).toUpperCase(Locale.ROOT), index, value, attributes);
    }

    /** Runs a step whose refusal is about this statement. */
    void checked(Runnable step) {
        report.at(offset, step);
    }
}
