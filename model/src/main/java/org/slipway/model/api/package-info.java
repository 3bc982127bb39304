/**
 * The library that other programs may use: open, edit, plan, run, ask why and compare. Every other package is internal.
 * Start at {@link Study}.
 */
@NullMarked
package org.slipway.model.api;

import org.jspecify.annotations.NullMarked;
