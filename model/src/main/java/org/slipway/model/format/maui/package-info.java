/** The files and commands of Maui and Moab. */
@NullMarked
package org.slipway.model.format.maui;

import org.jspecify.annotations.NullMarked;
