/** The files and commands of Maui and Moab. */
@NullMarked
package org.slipway.model.io.maui;

import org.jspecify.annotations.NullMarked;
