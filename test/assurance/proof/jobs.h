/* Stands in for shake_run under Eva: checks each job, and gives its outputs any bytes. */
#pragma once

#include "stream_contracts.h"

/*@ requires IS_JOB(*job);
    requires \separated(BYTES(job->out, job->out_length), jobs + (0 .. count - 1));
    requires job->saved == \null || \separated(job->saved + (0 .. 24), jobs + (0 .. count - 1));
    requires IS_RESUMED(*job) || READABLE(job->in, job->in_length);
    requires job->saved == \null || READABLE(job->saved, 8 * 25);
    assigns \nothing; */
void check_job(const shake_job *job, const shake_job *jobs, size_t count);

void shake_run(const shake_job *jobs, size_t count) {
  /*@ loop unroll 2000; */
  for (size_t i = 0; i < count; i++) {
    check_job(&jobs[i], jobs, count);
    any_bytes(jobs[i].out, jobs[i].out_length);
    if (jobs[i].saved) any_bytes(jobs[i].saved, 8 * 25);
  }
}
