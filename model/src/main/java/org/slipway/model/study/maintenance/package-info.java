/** Internal. The planning of an outage. Start at {@link org.slipway.model.study.maintenance.Maintenance}. */
@NullMarked
package org.slipway.model.study.maintenance;

import org.jspecify.annotations.NullMarked;
