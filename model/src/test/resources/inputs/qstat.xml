<?xml version="1.0"?>
<Data>
<Job><Job_Id>71.head</Job_Id><Job_Name>a &amp; b</Job_Name><Job_Owner>user1@login</Job_Owner><job_state>R</job_state>
<queue>batch</queue><qtime>1777878000</qtime><start_time>1777881600</start_time><exec_host>c1/0-3</exec_host>
<Resource_List><nodes>1:ppn=4</nodes><walltime>02:00:00</walltime></Resource_List></Job>
<Job><Job_Id>72.head</Job_Id><Job_Name>next</Job_Name><Job_Owner>user2@login</Job_Owner><job_state>Q</job_state>
<queue>batch</queue><qtime>1777882000</qtime>
<Resource_List><nodes>1:ppn=4</nodes><walltime>00:30:00</walltime></Resource_List></Job>
</Data>
