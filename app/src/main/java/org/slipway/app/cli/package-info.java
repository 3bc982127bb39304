/**
 * Internal. One class for each subcommand. Their names, options and columns are what scripts rely on. Start at
 * {@link SlipwayCommand}.
 */
@NullMarked
package org.slipway.app.cli;

import org.jspecify.annotations.NullMarked;
