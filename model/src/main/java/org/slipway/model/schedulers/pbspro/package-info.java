/** The scheduler of PBS Pro and OpenPBS. Start at {@code PbsPro}; {@code Calendar} plans the top jobs. */
@NullMarked
package org.slipway.model.schedulers.pbspro;

import org.jspecify.annotations.NullMarked;
