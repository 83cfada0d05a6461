/* Files to delete if a signal, such as that of Ctrl+C, ends the command. Any thread may name them. */
#ifndef CLI_INTERRUPTS_H
#define CLI_INTERRUPTS_H

void catch_interrupts(void);
/* The path is borrowed until keep_if_interrupted(). */
void delete_if_interrupted(const char *path);
void keep_if_interrupted(const char *path);

#endif
