package org.slipway.model.io.json;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Block;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.message.BadInputException;

/** The fields that say how the nodes are joined: as a torus, by switches, or in base blocks. */
final class SavedFabric {
    /** A switch or a base block. */
    record Unit(
            @Nullable String name,
            @Nullable String nodes,
            @Nullable List<String> switches) {
        static Unit of(Network.Unit unit, Cluster cluster) {
            String own = unit.children().isEmpty() ? cluster.hostList(unit.nodes()) : null;
            return new Unit(unit.name(), own, unit.children());
        }

        Network.Unit toUnit(Cluster cluster) {
            return new Network.Unit(Saved.needed(name, "name"), cluster.named(Saved.text(nodes)), Saved.list(switches));
        }
    }

    private static final int CARDS = Wiring.PARTS / 2;
    private static final int CARD = 0b11;

    private SavedFabric() {}

    static Cluster read(SavedDocument document, Cluster flat) {
        List<Integer> lengths = document.all("torus", Integer.class);
        if (lengths.isEmpty()) {
            Stream.of("smallestBlock", "noPassThrough", "failedCards", "blocks")
                    .filter(field -> !document.items(field, Object.class).isEmpty())
                    .forEach(field -> document.at(field).check(() -> torus(flat, field)));
            return flat.withNetwork(network(document, flat));
        }
        Cluster cluster = document.at("torus").check(() -> flat.withTorus(new Torus(lengths)));
        Torus plain = torus(cluster, "torus");
        Map<Integer, Integer> failed = new HashMap<>();
        for (SavedDocument.Item<String> cards : document.items("failedCards", String.class)) {
            cards.at()
                    .run(() -> cluster.named(cards.key())
                            .forEach(node -> failed.merge(node, parts(cards.value()), (a, b) -> a | b)));
        }
        int closed = document.parsed("noPassThrough", plain::axesNamed, 0);
        List<Block> blocks = document.map("blocks", SavedBlock.class, saved -> saved.toBlock(cluster, plain));
        int smallest = document.value("smallestBlock", Integer.class, Wiring.MIDPLANE_NODES);
        return document.at("smallestBlock")
                .check(() -> cluster.withTorus(new Torus(lengths, smallest, closed, failed, blocks)));
    }

    /** For a field that only a torus can have. */
    static Torus torus(Cluster cluster, String field) {
        Torus torus = cluster.torus();
        if (torus == null) {
            throw new BadInputException("\"" + field + "\" needs a \"torus\"");
        }
        return torus;
    }

    private static Network network(SavedDocument document, Cluster cluster) {
        List<Network.Unit> switches = document.map("switches", Unit.class, saved -> saved.toUnit(cluster));
        List<Network.Unit> bases = document.map("baseBlocks", Unit.class, saved -> saved.toUnit(cluster));
        List<Integer> sizes = document.all("blockSizes", Integer.class);
        if (bases.isEmpty()) {
            return document.at("switches").check(() -> Network.tree(switches));
        }
        if (!switches.isEmpty()
                || bases.stream().anyMatch(base -> !base.children().isEmpty())) {
            throw document.at("baseBlocks").bad("a cluster has switches or base blocks, not both");
        }
        return document.at("baseBlocks").check(() -> Network.blocks(bases, sizes));
    }

    private static int parts(String cards) {
        int parts = 0;
        for (String card : HostList.expand("[" + cards + "]")) {
            if (!card.matches("\\d{1,2}") || Integer.parseInt(card) >= CARDS) {
                throw new BadInputException("a midplane has node cards 0 to 15, not " + card);
            }
            parts |= CARD << (2 * Integer.parseInt(card));
        }
        return parts;
    }

    static Map<String, String> failedCards(Cluster cluster, Torus torus) {
        Map<String, String> cards = new LinkedHashMap<>();
        torus.failedParts().forEach((node, parts) -> {
            IntStream failed = IntStream.range(0, CARDS).filter(card -> ((parts >>> (2 * card)) & CARD) != 0);
            cards.put(
                    cluster.node(node).name(),
                    failed.mapToObj(Integer::toString).collect(Collectors.joining(",")));
        });
        return cards;
    }

    static String noPassThrough(Torus torus) {
        return IntStream.range(0, torus.axes())
                .filter(axis -> (torus.noPassThrough() >> axis & 1) != 0)
                .mapToObj(axis -> torus.axisNames().substring(axis, axis + 1))
                .collect(Collectors.joining(","));
    }
}
