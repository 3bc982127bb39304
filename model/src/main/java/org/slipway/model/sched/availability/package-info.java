/** Internal. What is free when. Start at {@link Availability}; {@link PlainAvailability} is the shortest to read. */
@NullMarked
package org.slipway.model.sched.availability;

import org.jspecify.annotations.NullMarked;
