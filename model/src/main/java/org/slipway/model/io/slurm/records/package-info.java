/** Internal. Located records in the words of {@code scontrol show}, from any source. Start at {@link Listings}. */
@NullMarked
package org.slipway.model.io.slurm.records;

import org.jspecify.annotations.NullMarked;
