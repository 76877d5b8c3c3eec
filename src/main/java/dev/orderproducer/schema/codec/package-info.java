/** What the three formats have in common: a schema's text, and the codec that is made of it. */
@NullMarked
package dev.orderproducer.schema.codec;

import org.jspecify.annotations.NullMarked;
