/** From a failure to its cause and its cure. A healthy run never comes here. */
@NullMarked
package dev.orderproducer.diagnose;

import org.jspecify.annotations.NullMarked;
