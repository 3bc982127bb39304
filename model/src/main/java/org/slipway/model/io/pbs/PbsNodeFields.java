package org.slipway.model.io.pbs;

import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.FieldTable.Values;

/** What becomes of each attribute and state of a node or a reservation of OpenPBS 23.06, PBS Pro or Torque 6. */
final class PbsNodeFields {
    static final FieldTable ATTRIBUTE = FieldTable.of("node attribute")
            .unsetAt("0")
            .modelled("""
                    state np pcpus properties jobs status note comment gpus resv resources_available.ncpus
                    resources_available.mem resources_available.ngpus resources_available.host resources_assigned.ncpus
                    resources_assigned.mem resources_assigned.ngpus""")
            // A resource matters only to a job that asks for it, where it is reported.
            .harmless("resources_available.* resources_assigned.* mics mic_status pnames current_aoe current_eoe")
            // The daemon, its licence and its books; and the layout, which Maui does not use.
            .harmless("""
                    name Mom Port pbs_version mom_service_port mom_manager_port license license_info topology_info
                    last_state_change_time last_used_time gpu_status requestid maintenance_jobs vnode_pool no_tasks
                    server_instance_id resv_enable provision_enable power_provisioning poweroff_eligible num_node_boards
                    numa_board_str numa_gpu_node_str total_* dedicated_*""")
            .reported("ntype", Values.unless("cluster PBS"), "it is given out like any other node")
            .reported("power_state", Values.unless("Running"), "the node is taken to be awake")
            .reported("sharing", Values.unless("default_shared"), "a job shares the node unless it asks not to")
            .reported("queue partition acl", "the node serves every queue and user")
            .reported("max_running max_user_run max_group_run", "the node takes any number of jobs")
            .reported("no_multinode_jobs", Values.unless("False"), "the node takes jobs of any width")
            .reported("in_multivnode_host", "each vnode is a node of its own, and a chunk never spans two")
            .reported("Priority", "it does not order the nodes")
            .reported("TTL", "the node stays for good")
            .build();

    static final FieldTable STATE = FieldTable.of("node state")
            .modelled("""
                    down state-unknown unknown Stale unresolvable initializing MOM-list-not-sent offline offline_by_mom
                    reserve maintenance job-exclusive job-busy resv-exclusive busy provisioning wait-provisioning""")
            .harmless("free job-sharing time-shared up active")
            .reported(
                    "busy provisioning wait-provisioning",
                    "the node is taken until its jobs end, or for good if it has none")
            .reported("sleep", "the node is taken to be awake")
            .reported("<various>", "the host is taken to be up, for want of 'pbsnodes -av'")
            .build();

    static final FieldTable RESERVATION = FieldTable.of("reservation attribute")
            .unsetAt("0 False")
            .modelled("reserve_state reserve_start reserve_end queue resv_nodes Resource_List.place")
            // Its nodes are chosen already, and its jobs have been admitted to its queue.
            .harmless("""
                    Resource_List.* schedselect schedselect_orig reserve_duration reserve_substate reserve_type
                    Reserve_Name Reserve_Owner reservation_Tag reserve_ID reserve_job Authorized_* User_List group_list
                    server Account_Name ctime mtime Mail_Points Mail_Users hashname hop_count Priority interactive
                    Variable_List euser egroup qmove Submit_Host credential_id partition resources_used.* reserve_retry
                    reserve_alter_revert reserve_standing_revert reserve_standing reserve_index reserve_count
                    reserve_execvnodes reserve_timezone""")
            .reported("reserve_rrule", "its later occurrences are taken to have the same vnodes")
            .reported("delete_idle_time", "it lasts to its end, though it is idle")
            .build();

    static final FieldTable RESERVATION_STATE = FieldTable.of("reservation state")
            .modelled("RESV_FINISHED RESV_BEING_DELETED RESV_DELETED RESV_DELETING_JOBS")
            // In these it simply holds its nodes.
            .harmless("RESV_CONFIRMED RESV_WAIT RESV_TIME_TO_RUN RESV_RUNNING")
            .reported(
                    "RESV_DEGRADED RESV_IN_CONFLICT RESV_BEING_ALTERED", "it keeps the nodes and times that are listed")
            .reported("RESV_UNCONFIRMED RESV_NONE", "it holds no nodes until it is confirmed")
            .build();

    private PbsNodeFields() {}
}
