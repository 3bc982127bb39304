/** The page that shows the cluster at the playhead. Start at {@code OverviewModel}. */
@NullMarked
package org.slipway.views.overview;

import org.jspecify.annotations.NullMarked;
