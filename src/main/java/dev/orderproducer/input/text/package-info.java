/** A file or a pipe as UTF-8 text that can be read again, unchanged. */
@NullMarked
package dev.orderproducer.input.text;

import org.jspecify.annotations.NullMarked;
