package org.slipway.model.lesson;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The terms of scheduling, and where they occur in a text. */
public final class Glossary {
    /** {@code forms} matches the ways in which it is written. */
    public record Term(String name, Pattern forms, String meaning) {}

    /** A run of text, which is a term or lies between them. */
    public record Piece(String text, Optional<Term> term) {}

    public static final List<Term> TERMS = Yaml.of(Lessons.resource("glossary")).fields().entrySet().stream()
            .map(entry -> new Term(
                    entry.getKey().split(",", 2)[0],
                    Pattern.compile("(?i)\\b(?:" + entry.getKey().replace(", ", "|") + ")s?\\b"),
                    entry.getValue().text().text()))
            .sorted(Comparator.comparing(Term::name, String.CASE_INSENSITIVE_ORDER))
            .toList();

    private Glossary() {}

    /** Marks each term where it first occurs. Of two that begin together, the longer is meant. */
    public static List<Piece> split(String text) {
        List<Map.Entry<MatchResult, Term>> found = TERMS.stream()
                .flatMap(term -> term.forms().matcher(text).results().limit(1).map(match -> Map.entry(match, term)))
                .sorted(Comparator.comparingInt((Map.Entry<MatchResult, Term> one) ->
                                one.getKey().start())
                        .thenComparingInt(one -> -one.getKey().end()))
                .toList();
        List<Piece> pieces = new ArrayList<>();
        int at = 0;
        for (Map.Entry<MatchResult, Term> one : found) {
            if (one.getKey().start() >= at) {
                pieces.add(new Piece(text.substring(at, one.getKey().start()), Optional.empty()));
                pieces.add(new Piece(one.getKey().group(), Optional.of(one.getValue())));
                at = one.getKey().end();
            }
        }
        pieces.add(new Piece(text.substring(at), Optional.empty()));
        return pieces;
    }

    public static List<Term> in(String text) {
        return split(text).stream().flatMap(piece -> piece.term().stream()).toList();
    }
}
