/** Internal. What is free when, in three forms: counts, exact timelines, and Slurm's table of whole nodes. */
@NullMarked
package org.slipway.model.engine.availability;

import org.jspecify.annotations.NullMarked;
