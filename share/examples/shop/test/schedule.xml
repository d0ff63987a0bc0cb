<testConfig tool="schedule">
  <command>../build/schedule {args}</command>
</testConfig>
