package org.slipway.model.io.slurm.conf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Cuboid;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.slurm.fields.ConfFields;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Policy;
import org.slipway.model.resource.Resources;

/** Reads {@code bluegene.conf}: the layout, the smallest block, where pass-through is denied, and the defined blocks. */
public final class BlueGeneConf {
    private static final Pattern SIGNS = Pattern.compile(
            "(?i)[>\\h]*(LayoutMode|MidplaneNodeCnt|BasePartitionNodeCnt|IONodesPerMP|Numpsets|MPs|BPs)=");

    /** The keys that count the small blocks of a midplane, from the first card on, with their compute nodes. */
    private static final Map<String, Integer> SMALL = Names.pairs(
            "16CNBlocks=16 32CNBlocks=32 NodeCards=32 64CNBlocks=64 128CNBlocks=128 Quarters=128 256CNBlocks=256",
            Integer::valueOf);

    private final List<ConfLine> lines = new ArrayList<>();

    public static boolean recognises(String head) {
        return Patterns.opensLine(SIGNS, head);
    }

    public void read(Source source) {
        lines.addAll(ConfLine.read(source));
    }

    public boolean present() {
        return !lines.isEmpty();
    }

    /** The last line with a key is the one that counts. */
    private <T> Optional<T> value(Function<String, T> parser, String... keys) {
        return lines.stream()
                .filter(line -> line.has(keys))
                .reduce((earlier, later) -> later)
                .map(line -> line.at().check(() -> parser.apply(line.text(keys))));
    }

    private Stream<ConfLine> blockLines() {
        return lines.stream().filter(line -> line.has("MPs", "BPs"));
    }

    private static List<String> coordinates(ConfLine line) {
        String text = line.text("MPs", "BPs").replaceFirst("^[a-z]+", "");
        List<String> all = HostList.expand(text.startsWith("[") ? text : "[" + text + "]");
        if (!all.stream().allMatch(one -> one.matches("[0-9A-Z]{3,4}"))) {
            throw new BadInputException("'" + text + "' is not a list of midplanes, such as [000x011]");
        }
        return all;
    }

    /** For the file on its own: the smallest machine that has all its blocks, with no jobs. */
    public Cluster impliedMachine(Evidence evidence) {
        String title = evidence.title;
        List<String> used = blockLines()
                .flatMap(line -> line.at().check(() -> coordinates(line)).stream())
                .toList();
        if (used.isEmpty()) {
            throw new BadInputException(
                    title,
                    "it defines no block, so the machine's size is unknown; open it with the output of 'scontrol show nodes' and 'scontrol show jobs'");
        }
        Torus torus = new Location(title, 1).check(() -> spanning(used));
        evidence.warnings.add("With no list of nodes, the machine is taken to be the " + Cuboid.format(torus.lengths())
                + " midplanes that the blocks span, and to be empty");
        Resources size = new Resources(Wiring.MIDPLANE_NODES * (torus.axes() == 4 ? 16 : 4), 0, 0);
        Stream<Node> midplanes = places(torus).map(place -> Node.plain("bg" + place, size));
        return Cluster.of(title, midplanes.toList());
    }

    private static Stream<String> places(Torus torus) {
        return IntStream.range(0, torus.size()).mapToObj(torus::coordinates);
    }

    private static Torus spanning(List<String> coordinates) {
        if (coordinates.stream().map(String::length).distinct().count() > 1) {
            throw new BadInputException("the midplanes do not all have the same number of coordinates");
        }
        int[] lengths = new int[coordinates.get(0).length()];
        for (String place : coordinates) {
            Arrays.setAll(lengths, axis -> Math.max(lengths[axis], 1 + Character.digit(place.charAt(axis), 36)));
        }
        return new Torus(IntStream.of(lengths).boxed().toList());
    }

    /** Makes a torus of midplanes that are named by their coordinates. {@code failed} has the parts that are out of use. */
    public Cluster wire(Cluster flat, Map<Integer, Integer> failed, Evidence evidence) {
        List<String> places = flat.nodes().stream()
                .map(node -> node.name().replaceFirst("^.*?([0-9A-Z]{3,4})$", "$1"))
                .toList();
        Torus plain = places.stream().allMatch(place -> place.matches("[0-9A-Z]{3,4}")) ? spanning(places) : null;
        if (plain == null || !places.equals(places(plain).toList())) {
            throw new BadInputException(
                    "a Blue Gene's midplanes must all be listed, in order, and be named by their coordinates, as bgp000 is");
        }
        if (!present()) {
            evidence.warnings.add(
                    "There is no bluegene.conf, so the layout is taken to be dynamic, with blocks of 32 compute nodes and up");
        }
        lines.forEach(
                line -> ConfFields.BLUE_GENE.report(line.values(), evidence.notModelled, Notes.Reach.CLUSTER, ""));
        int most = plain.axes() == 4 ? 16 : 32;
        int smallest = value(SlurmValues::count, "IONodesPerMP", "Numpsets")
                .map(count -> Wiring.MIDPLANE_NODES / Math.max(1, Math.min(most, Integer.highestOneBit(count))))
                .orElse(32);
        List<Block> blocks = blockLines()
                .flatMap(line -> line.at().check(() -> blocks(line, plain, places)).stream())
                .toList();
        int closed = value(plain::axesNamed, "DenyPassthrough").orElse(0);
        return flat.withTorus(new Torus(plain.lengths(), smallest, closed, failed, blocks));
    }

    private static List<Block> blocks(ConfLine line, Torus torus, List<String> places) {
        NodeSet nodes = NodeSet.of(coordinates(line).stream().mapToInt(places::indexOf));
        if (nodes.first() < 0) {
            throw new BadInputException(line.text("MPs", "BPs") + " reaches outside the machine's "
                    + Cuboid.format(torus.lengths()) + " midplanes");
        }
        if (!line.text("Type").matches("(?i)s|small|htc.*")) {
            return List.of(torus.block(nodes, line.has("Type") ? torus.meshAxes(line.text("Type")) : 0));
        }
        List<Integer> sizes = new ArrayList<>();
        SMALL.forEach((key, size) -> {
            int count = line.has(key) ? Math.min(Wiring.PARTS + 1, SlurmValues.count(line.text(key))) : 0;
            sizes.addAll(Collections.nCopies(count, size / Wiring.PART_NODES));
        });
        int total = sizes.stream().mapToInt(size -> size).sum();
        if (total != 0 && total != Wiring.PARTS) {
            throw new BadInputException("the small blocks of a midplane must add up to 512 compute nodes");
        }
        List<Block> blocks = new ArrayList<>();
        nodes.forEach(node -> {
            int first = 0;
            // With no counts, Slurm makes quarters.
            for (int size : total == 0 ? Collections.nCopies(4, Wiring.PARTS / 4) : sizes) {
                blocks.add(new Block(NodeSet.of(node), Wiring.small(first, size)));
                first += size;
            }
        });
        return blocks;
    }

    public Policy applyTo(Policy policy) {
        return policy.with(PlacementSettings.LAYOUT.is(value(PlacementSettings.LAYOUT.domain()::parse, "LayoutMode")
                .orElse(present() ? PlacementSettings.Layout.STATIC : PlacementSettings.Layout.DYNAMIC)));
    }
}
