/**
 * Internal. Lessons, their glossary, and the exercises that go with them. Every answer comes from the engine. Start at
 * {@link Lessons}.
 */
@NullMarked
package org.slipway.model.lesson;

import org.jspecify.annotations.NullMarked;
