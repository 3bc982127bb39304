package org.slipway.model.resource;

import java.util.Map;

/**
 * What a node's amounts do not say about it.
 *
 * @param threads its cores are handed out in groups of this many, as hardware threads are
 * @param deviceTypes the model of each kind of device that has one, such as {@code a100}
 * @param diskMb its scratch space, which jobs ask for but do not use up
 */
public record NodeLayout(int threads, Map<Resource, String> deviceTypes, long diskMb) {
    public static final NodeLayout PLAIN = new NodeLayout(1, Map.of(), 0);

    /** With GPUs of a type, which may be empty. */
    public static NodeLayout of(int threads, String gpuType, long diskMb) {
        NodeLayout layout =
                new NodeLayout(threads, gpuType.isEmpty() ? Map.of() : Map.of(Resource.GPUS, gpuType), diskMb);
        return layout.equals(PLAIN) ? PLAIN : layout;
    }

    public String typeOf(Resource device) {
        return deviceTypes.getOrDefault(device, "");
    }
}
