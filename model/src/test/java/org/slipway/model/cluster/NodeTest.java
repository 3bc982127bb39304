package org.slipway.model.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.RecordComponent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.Resources;

class NodeTest {
    /** Alike nodes share their parts, so a field that the comparison left out would be lost. */
    @Test
    void nodesAreAlikeOnlyIfTheyDifferInNothingButName() throws ReflectiveOperationException {
        Node plain = Node.plain("a", new Resources(4, 1024, 0));
        Node other = new Node(
                "b",
                new Resources(8, 1024, 0),
                new NodeLayout(2, "", 0, List.of(), false, List.of(), null, 0),
                List.of("fast"),
                2,
                Node.State.DOWN,
                "fan",
                new Power(60, 0));
        RecordComponent[] fields = Node.class.getRecordComponents();
        for (RecordComponent changed : fields) {
            Class<?>[] types = new Class<?>[fields.length];
            Object[] values = new Object[fields.length];
            for (int i = 0; i < fields.length; i++) {
                types[i] = fields[i].getType();
                values[i] = fields[i].getAccessor().invoke(fields[i] == changed ? other : plain);
            }
            Node mixed = Node.class.getConstructor(types).newInstance(values);

            assertThat(mixed).isNotEqualTo(plain);
            assertThat(plain.isLike(mixed))
                    .as(changed.getName())
                    .isEqualTo(changed.getName().equals("name"));
        }
    }
}
