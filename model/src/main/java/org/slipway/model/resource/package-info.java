/** Internal. Kinds of resource, amounts of them, and how a node is laid out. {@link Allocator} says what of one node a job can have. */
@NullMarked
package org.slipway.model.resource;

import org.jspecify.annotations.NullMarked;
