package org.slipway.model.io.text;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A set of names or values, in which {@code *} stands for any text and case is ignored. */
public final class Words {
    private final List<String> list;

    /** As written and in lower case, so that the usual spelling is found without being converted. */
    private final Set<String> plain = new HashSet<>();

    private final @Nullable Pattern wild;

    private Words(List<String> list) {
        this.list = list;
        StringJoiner patterns = new StringJoiner("|");
        for (String word : list) {
            if (word.contains("*")) {
                patterns.add(Pattern.quote(word).replace("*", "\\E.*\\Q"));
            } else {
                plain.add(word);
                plain.add(word.toLowerCase(Locale.ROOT));
            }
        }
        wild = patterns.length() == 0
                ? null
                : Pattern.compile(patterns.toString(), Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    /** Of words between white space. */
    public static Words of(String words) {
        return new Words(words.isBlank() ? List.of() : List.copyOf(Names.of(words.strip())));
    }

    public List<String> list() {
        return list;
    }

    public boolean match(String text) {
        return plain.contains(text)
                || plain.contains(text.toLowerCase(Locale.ROOT))
                || (wild != null && wild.matcher(text).matches());
    }
}
