package org.slipway.model.cluster;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slipway.model.message.BadInputException;

/** A weight for each of some resources, in the order given. That of memory is for a megabyte. */
public record TresWeights(Map<Tres, Double> weights) {
    public static final TresWeights NONE = new TresWeights(Map.of());

    private static final Pattern ITEM =
            Pattern.compile("(?i)([^=]+)=(-?(?:\\d{1,12}\\.?\\d{0,60}|\\.\\d{1,60})(?:e-?\\d{1,2})?)([KMGTP]?)");

    public TresWeights {
        weights = Collections.unmodifiableMap(new LinkedHashMap<>(weights));
    }

    /** Reads {@code CPU=1.0,Mem=0.25G,GRES/gpu=2}, where a unit says for how much the weight is. */
    public static TresWeights parse(String text) {
        String list = text.strip().replace("\"", "");
        Map<Tres, Double> weights = new LinkedHashMap<>();
        for (String item : list.matches("(?i)|none") ? new String[0] : list.split(",")) {
            Matcher parts = ITEM.matcher(item.strip());
            if (!parts.matches()) {
                throw new BadInputException("'" + item + "' is not a resource with a weight, such as gres/gpu=2.5");
            }
            Tres tres = Tres.named(parts.group(1));
            String unit = parts.group(3).toUpperCase(Locale.ROOT);
            int power = unit.isEmpty() ? 0 : "KMGTP".indexOf(unit) + (tres.equals(Tres.MEMORY) ? -1 : 1);
            weights.put(tres, Double.parseDouble(parts.group(2)) / Math.pow(1024, power));
        }
        return new TresWeights(weights);
    }

    public boolean isEmpty() {
        return weights.isEmpty();
    }

    public double of(Tres tres) {
        return weights.getOrDefault(tres, 0.0);
    }

    public TresWeights with(Tres tres, double weight) {
        Map<Tres, Double> changed = new LinkedHashMap<>(weights);
        changed.put(tres, weight);
        return new TresWeights(changed);
    }

    /** Without those that are 0. */
    public TresWeights trimmed() {
        Map<Tres, Double> kept = new LinkedHashMap<>(weights);
        kept.values().removeIf(weight -> weight == 0);
        return new TresWeights(kept);
    }

    /** As {@link #parse} reads it. */
    @Override
    public String toString() {
        return isEmpty() ? "none" : weights.keySet().stream().map(this::item).collect(Collectors.joining(","));
    }

    private String item(Tres tres) {
        boolean byGigabyte = tres.equals(Tres.MEMORY) && of(tres) != Math.rint(of(tres));
        BigDecimal weight = BigDecimal.valueOf(of(tres) * (byGigabyte ? 1024 : 1));
        return tres + "=" + weight.stripTrailingZeros().toPlainString() + (byGigabyte ? "G" : "");
    }
}
