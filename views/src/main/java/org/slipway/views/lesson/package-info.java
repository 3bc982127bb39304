/**
 * Internal. The Learn menu's views: lessons, the glossary, scheduling by hand, and two policies side by side. Start at
 * {@link LessonModel}.
 */
@NullMarked
package org.slipway.views.lesson;

import org.jspecify.annotations.NullMarked;
