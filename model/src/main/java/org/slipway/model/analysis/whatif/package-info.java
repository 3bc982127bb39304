/** Studies that take several runs: comparisons, sampled futures, sweeps and searches. */
@NullMarked
package org.slipway.model.analysis.whatif;

import org.jspecify.annotations.NullMarked;
