/** The user's client properties, their secrets, and the log that must not show them. */
@NullMarked
package dev.orderproducer.settings;

import org.jspecify.annotations.NullMarked;
