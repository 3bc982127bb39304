/** Internal. The files and commands of Maui and Moab. Start at {@link MauiDialect}. */
@NullMarked
package org.slipway.model.io.maui;

import org.jspecify.annotations.NullMarked;
