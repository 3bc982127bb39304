/** Internal. A package for each scheduler. {@link Schedulers} assembles the one that a policy asks for, and {@link Catalogue} lists their settings. */
@NullMarked
package org.slipway.model.schedulers;

import org.jspecify.annotations.NullMarked;
